// It takes the price off before it looks at the balance.
class MealCard {
 public:
  int balance() const { return cents_; }

  void top_up(int amount) {
    if (amount > 0) cents_ += amount;
  }

  bool pay(int price) {
    cents_ -= price;
    return cents_ >= 0;
  }

 private:
  int cents_ = 0;
};
