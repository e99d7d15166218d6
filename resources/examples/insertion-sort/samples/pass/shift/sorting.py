def insertion_sort(cards):
    for unsorted in range(1, len(cards)):
        card = cards[unsorted]
        gap = unsorted
        while gap > 0 and card < cards[gap - 1]:
            cards[gap] = cards[gap - 1]
            gap -= 1
        cards[gap] = card
