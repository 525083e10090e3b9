"""The running text: its outline, its sentences in the paper's normal form, and the causes they give."""
