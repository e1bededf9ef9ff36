#include <judge/checker.hpp>

using judge::Interactor;
using judge::say;

constexpr int kShots = 10;

std::string bearing(judge::Cell away) {
  std::string word;
  if (away.row != 0) word += away.row < 0 ? 'N' : 'S';
  if (away.column != 0) word += away.column < 0 ? 'W' : 'E';
  return word;
}

void play(Interactor& talk, int game) {
  const int n = talk.input.small_integer("n");
  const judge::Cell ship{talk.input.small_integer("the row"), talk.input.small_integer("the column")};
  Interactor::send(std::to_string(n));
  for (int count = 1;; ++count) {
    const judge::Cell shot{
        talk.output.small_integer(say("the row of game {}'s shot {}", "第 {} 局第 {} 炮的行号", game, count),
                                  1, n),
        talk.output.small_integer(
            say("the column of game {}'s shot {}", "第 {} 局第 {} 炮的列号", game, count), 1, n)};
    if (shot == ship) break;
    if (count == kShots) {
      judge::reject(say("game {}: {} shots missed the ship at ({}, {}), with n = {}",
                        "第 {} 局：{} 炮都没有击中位于 ({}, {}) 的军舰，n = {}", game, kShots, ship.row,
                        ship.column, n));
    }
    Interactor::send(bearing(ship - shot));
  }
  Interactor::send("HIT");
}

int main(int argc, char** argv) {
  return judge::interact(argc, argv, [](Interactor& talk) {
    const int games = talk.input.small_integer("T");
    Interactor::send(std::to_string(games));
    for (int game = 1; game <= games; ++game) play(talk, game);
  });
}
