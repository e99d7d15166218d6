N = 200

ALPHABET = "abcdefghijklmnopqrstuvwxyz"


def encrypt(text, shift):
    result = ""
    for letter in text:
        if letter.isalpha():
            result = result + ALPHABET[(ALPHABET.index(letter.lower()) + shift) % 26]
        else:
            result += letter
    return result


print(len(encrypt("Pack my box with five dozen liquor jugs. " * N, 3)))
