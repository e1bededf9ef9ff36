class MoveHistory {
  int size() {
    return 0;
  }

  void play(String move) {}

  String undo() {
    return "";
  }
}
