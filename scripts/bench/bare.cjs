// Bare Node: the quickest program that there is.
