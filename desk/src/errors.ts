/** A fault that the user can mend. It says what is wrong, and what to do. */
export class Refused extends Error {}

export function refuse(message: string): never {
  throw new Refused(message);
}

/** What `work` gives, with any failure of a library's put in our own words. */
export function orRefuse<T>(work: () => T, message: string): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refused ? error : new Refused(message);
  }
}

/** What `work` gives, or its refusal. */
export function attempt<T>(work: () => T): T | Refused {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}

/** Names `source` in any refusal that `work` raises. */
export function reading<T>(source: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    return blame(source, error);
  }
}

export function blame(source: string, error: unknown): never {
  throw error instanceof Refused ? new Refused(`${source}: ${error.message}`) : error;
}
