"""The checks that judge a phrase or a board by the text above and below it."""
