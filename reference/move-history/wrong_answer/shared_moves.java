import java.util.ArrayDeque;
import java.util.Deque;

class MoveHistory {
  private static final Deque<String> moves = new ArrayDeque<>();

  int size() {
    return moves.size();
  }

  void play(String move) {
    moves.addLast(move);
  }

  String undo() {
    if (moves.isEmpty()) {
      throw new IllegalStateException("there is no move to take back");
    }
    return moves.removeLast();
  }
}
