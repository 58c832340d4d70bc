from pbem.proof import tree


def grown(leaves):
    """A tree of these leaves: its frontier, and a way to look up any node."""
    frontier, nodes = tree.Frontier(), {}
    for leaf in leaves:
        nodes |= {(s, w): node for s, w, node in frontier.append(tree.leaf_hash(leaf))}
    return frontier, lambda start, width: nodes[start, width]
