N = 3000


class Report:
    def __init__(self):
        self.text = ""
        self.lines = 0

    def add(self, name, score):
        self.text += f"{name:<12}{score:>5}\n"
        self.lines += 1


report = Report()
for number in range(N):
    report.add("student" + str(number), number * 37 % 101)
print(len(report.text))
