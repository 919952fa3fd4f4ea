"""The instructor's half of First Neurons. It holds the answers: never give it to students."""
