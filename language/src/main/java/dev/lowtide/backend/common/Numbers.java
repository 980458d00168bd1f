package dev.lowtide.backend.common;

import java.util.Arrays;

/** A list of {@code int}s. Register allocation makes several for every dword of a kernel. */
final class Numbers {
  private int[] numbers = new int[2];
  private int size;

  int size() {
    return size;
  }

  int get(int index) {
    return numbers[index];
  }

  void add(int number) {
    insert(size, number);
  }

  void insert(int index, int number) {
    if (size == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * size);
    }
    if (index < size) {
      System.arraycopy(numbers, index, numbers, index + 1, size - index);
    }
    numbers[index] = number;
    size++;
  }

  int remove(int index) {
    int number = numbers[index];
    System.arraycopy(numbers, index + 1, numbers, index, --size - index);
    return number;
  }

  /** In an ascending list, the index of the last number below {@code limit}, or -1. */
  int lastBelow(int limit) {
    int low = size > 0 && numbers[size - 1] < limit ? size : 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (numbers[middle] < limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
