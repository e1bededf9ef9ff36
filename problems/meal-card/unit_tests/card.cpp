#include <gtest/gtest.h>

#include "solution.cpp"

TEST(TopUp, testStartsEmpty) {
  MealCard card;
  EXPECT_EQ(card.balance(), 0);
}

TEST(TopUp, testAddsUp) {
  MealCard card;
  card.top_up(500);
  card.top_up(250);
  EXPECT_EQ(card.balance(), 750) << "top_up(500), top_up(250)";
}

TEST(TopUp, testIgnoresANegativeAmount) {
  MealCard card;
  card.top_up(-100);
  EXPECT_EQ(card.balance(), 0) << "top_up(-100)";
}

TEST(TopUp, testCardsAreSeparate) {
  MealCard first;
  MealCard second;
  first.top_up(500);
  EXPECT_EQ(second.balance(), 0) << "first.top_up(500)";
}

TEST(Pay, testTakesThePrice) {
  MealCard card;
  card.top_up(500);
  EXPECT_TRUE(card.pay(120)) << "top_up(500)";
  EXPECT_EQ(card.balance(), 380) << "top_up(500), pay(120)";
}

TEST(Pay, testMaySpendEverything) {
  MealCard card;
  card.top_up(500);
  EXPECT_TRUE(card.pay(500)) << "top_up(500)";
}

TEST(Pay, testRefusesTooMuch) {
  MealCard card;
  card.top_up(500);
  EXPECT_FALSE(card.pay(501)) << "top_up(500)";
  EXPECT_EQ(card.balance(), 500) << "top_up(500), pay(501)";
}
