"""Mail: finding what people sent in it, and fetching and sending it."""
