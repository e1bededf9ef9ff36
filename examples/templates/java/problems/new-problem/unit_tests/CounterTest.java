import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CounterTest {
  private final Counter counter = new Counter();

  @Test
  void startsAtZero() {
    assertEquals(0, counter.value());
  }

  @Test
  void countsEachCall() {
    counter.add();
    counter.add();
    assertEquals(2, counter.value());
  }

  @Test
  void resetsToZero() {
    counter.add();
    counter.reset();
    assertEquals(0, counter.value());
  }
}
