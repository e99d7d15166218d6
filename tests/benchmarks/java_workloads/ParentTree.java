import java.util.Random;

public class ParentTree {
    private static class Node {
        int key;
        Node parent;
        Node left;
        Node right;

        Node(int key, Node parent) {
            this.key = key;
            this.parent = parent;
        }
    }

    private final Node root = new Node(0, null);

    void insert(int key) {
        Node parent = null;
        for (Node node = root; node != null; node = key < node.key ? node.left : node.right) {
            parent = node;
        }
        if (key < parent.key) {
            parent.left = new Node(key, parent);
        } else {
            parent.right = new Node(key, parent);
        }
    }

    static void run(int size) {
        ParentTree tree = new ParentTree();
        Random random = new Random(1);
        for (int i = 0; i < size; i++) {
            tree.insert(random.nextInt());
        }
    }
}
