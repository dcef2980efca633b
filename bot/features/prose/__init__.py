"""What a language model adds, with `[prose]`. It works aside: nothing waits for it."""
