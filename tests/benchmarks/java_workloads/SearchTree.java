import java.util.Random;

public class SearchTree {
    private final int key;
    private SearchTree left;
    private SearchTree right;

    private SearchTree(int key) {
        this.key = key;
    }

    private static SearchTree insert(SearchTree node, int key) {
        if (node == null) {
            return new SearchTree(key);
        }
        if (key < node.key) {
            node.left = insert(node.left, key);
        } else {
            node.right = insert(node.right, key);
        }
        return node;
    }

    private static int height(SearchTree node) {
        return node == null ? 0 : 1 + Math.max(height(node.left), height(node.right));
    }

    public static long run(int size) {
        var random = new Random(1);
        SearchTree root = null;
        for (int count = 0; count < size; count++) {
            root = insert(root, random.nextInt(1_000_000));
        }
        return height(root);
    }
}
