#include <judge/validator.hpp>

void require_liberties(judge::Reader& in, const judge::Grid& board, char stone,
                       const std::string& complaint) {
  for (const std::vector<judge::Cell>& group : board.regions(stone))
    in.require(!board.beside(group, '0').empty(), complaint);
}

void read_case(judge::Reader& in) {
  const int n = in.integer("n");
  in.newline();
  judge::Grid board(n, n);
  for (int row = 0; row < n; ++row) {
    int column = 0;
    for (const int point : in.integers(n, "a point", 0, 2))
      board[{row, column++}] = static_cast<char>('0' + point);
    in.newline();
  }
  in.require(board.regions('1').size() == 1, "the black stones must form exactly one group");
  require_liberties(in, board, '1', "the black group has no liberty");
  require_liberties(in, board, '2', "a white group has no liberty");

  const std::vector<int> place = in.integers(2, "the move's row or column", 1, n);
  in.newline();
  const judge::Cell move{place[0] - 1, place[1] - 1};
  in.require(board[move] == '0', "the move is not on an empty point");
  board[move] = '1';
  require_liberties(in, board, '2', "the move takes a white group's last liberty");
}

int main() {
  return judge::validate([](judge::Reader& in) {
    int cases = 0;
    for (; !in.at_end(); ++cases) read_case(in);
    in.require_bound("cases", cases);
  });
}
