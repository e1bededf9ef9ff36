import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayTest {
  private final MoveHistory history = new MoveHistory();

  @Test
  void startsEmpty() {
    assertEquals(0, history.size());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 361, 5000})
  void countsEachMove(int count) {
    for (int move = 0; move < count; move++) {
      history.play("e4");
    }
    assertEquals(count, history.size());
  }

  @Test
  void keepsGamesApart() {
    history.play("e4");
    assertEquals(0, new MoveHistory().size());
  }
}
