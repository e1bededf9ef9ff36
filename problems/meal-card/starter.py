class MealCard:
    def balance(self) -> int:
        return -1

    def top_up(self, amount: int) -> None:
        pass

    def pay(self, price: int) -> bool:
        return False
