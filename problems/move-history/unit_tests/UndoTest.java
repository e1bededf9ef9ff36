import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class UndoTest {
  private final MoveHistory history = new MoveHistory();

  @Test
  void takesBackTheLastMove() {
    history.play("e4");
    history.play("e5");
    assertEquals("e5", history.undo());
    assertEquals(1, history.size());
  }

  @Test
  void goesOnAfterIt() {
    history.play("e4");
    history.play("e5");
    history.undo();
    history.play("c5");
    assertEquals("c5", history.undo());
    assertEquals("e4", history.undo());
  }

  @Test
  void needsAMove() {
    assertThrows(IllegalStateException.class, history::undo);
  }
}
