class MealCard:
    def __init__(self) -> None:
        self.cents = 0

    def balance(self) -> int:
        return self.cents

    def top_up(self, amount: int) -> None:
        self.cents += max(amount, 0)

    def pay(self, price: int) -> bool:
        if price > self.cents:
            return False
        self.cents -= price
        return True
