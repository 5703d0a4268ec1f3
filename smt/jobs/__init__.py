"""Heavy work, done in other processes so that no visitor's page waits for it."""
