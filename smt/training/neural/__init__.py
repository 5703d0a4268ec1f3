"""The neural network in PyTorch, which only its training needs."""
