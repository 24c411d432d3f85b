"""The least start-up that a program with a kernel can have."""

import numba


@numba.njit(cache=True)
def double(number: int) -> int:
    return 2 * number


if __name__ == "__main__":
    print(double(1))
