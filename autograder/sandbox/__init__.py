"""Running students' code where it can reach nothing.

`session`, `launch` and `watchdog` run in the trusted process. `zygote`, `confine`, `guest` and `shell`
run in the student's, so they must never import the reference or the exercises.
"""
