"""What is shown of a game: reports, pictures, status, posts, the export and the site."""
