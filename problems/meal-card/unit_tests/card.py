import unittest

from solution import MealCard


class TopUp(unittest.TestCase):
    def testStartsEmpty(self):
        card = MealCard()
        self.assertEqual(card.balance(), 0)

    def testAddsUp(self):
        card = MealCard()
        card.top_up(500)
        card.top_up(250)
        self.assertEqual(card.balance(), 750, "top_up(500), top_up(250)")

    def testIgnoresANegativeAmount(self):
        card = MealCard()
        card.top_up(-100)
        self.assertEqual(card.balance(), 0, "top_up(-100)")

    def testCardsAreSeparate(self):
        first = MealCard()
        second = MealCard()
        first.top_up(500)
        self.assertEqual(second.balance(), 0, "first.top_up(500)")


class Pay(unittest.TestCase):
    def testTakesThePrice(self):
        card = MealCard()
        card.top_up(500)
        self.assertTrue(card.pay(120), "top_up(500)")
        self.assertEqual(card.balance(), 380, "top_up(500), pay(120)")

    def testMaySpendEverything(self):
        card = MealCard()
        card.top_up(500)
        self.assertTrue(card.pay(500), "top_up(500)")

    def testRefusesTooMuch(self):
        card = MealCard()
        card.top_up(500)
        self.assertFalse(card.pay(501), "top_up(500)")
        self.assertEqual(card.balance(), 500, "top_up(500), pay(501)")
