"""What the words of a request say: names, places and dictated text. Which tool is meant is not decided here."""
