#include <gtest/gtest.h>

#include "solution.cpp"

TEST(Adding, StartsAtZero) {
  Counter counter;
  EXPECT_EQ(counter.value(), 0);
}

TEST(Adding, CountsEachCall) {
  Counter counter;
  counter.add();
  counter.add();
  EXPECT_EQ(counter.value(), 2) << "after two calls of add";
}

TEST(Resetting, GoesBackToZero) {
  Counter counter;
  counter.add();
  counter.reset();
  EXPECT_EQ(counter.value(), 0) << "after add and reset";
}
