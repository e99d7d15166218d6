public class DoublyLinked {
    private static class Node {
        int value;
        Node previous;
        Node next;
    }

    private Node first;
    private Node last;

    void addLast(int value) {
        Node node = new Node();
        node.value = value;
        node.previous = last;
        if (last == null) {
            first = node;
        } else {
            last.next = node;
        }
        last = node;
    }

    int removeFirst() {
        int value = first.value;
        first = first.next;
        if (first == null) {
            last = null;
        } else {
            first.previous = null;
        }
        return value;
    }

    static long run(int size) {
        DoublyLinked list = new DoublyLinked();
        for (int i = 0; i < size; i++) {
            list.addLast(i);
        }
        long sum = 0;
        while (list.first != null) {
            sum += list.removeFirst();
        }
        return sum;
    }
}
