"""Messages between the two processes: pickle towards the student's, and only JSON back."""

from typing import IO

MAX_MESSAGE = 16 * 1024 * 1024


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    header = pipe.read(4)
    size = int.from_bytes(header)
    if size > MAX_MESSAGE:
        raise ValueError("the message is too long")
    message = pipe.read(size)
    if len(header) < 4 or len(message) < size:
        raise EOFError
    return message
