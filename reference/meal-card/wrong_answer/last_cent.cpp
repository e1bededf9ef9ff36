// The last cent cannot be spent.
class MealCard {
 public:
  int balance() const { return cents_; }

  void top_up(int amount) {
    if (amount > 0) cents_ += amount;
  }

  bool pay(int price) {
    if (price >= cents_) return false;
    cents_ -= price;
    return true;
  }

 private:
  int cents_ = 0;
};
