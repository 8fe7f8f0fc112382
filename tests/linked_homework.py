"""The usual homework on linked lists, trees and graphs. Each program ends in the call to watch."""

from samples import define

LIST = """
class Node:
    def __init__(self, value, next=None):
        self.value, self.next = value, next
def chain(*values):
    head = None
    for value in reversed(values):
        head = Node(value, head)
    return head
"""
TREE = """
class Tree:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right
def balanced(keys):
    if keys:
        at = len(keys) // 2
        return Tree(keys[at], balanced(keys[:at]), balanced(keys[at + 1:]))
SMALL = Tree(40, Tree(20, Tree(15), Tree(30)), Tree(60, None, Tree(75)))
"""
REVERSE = """
def reverse(node):
    if node.next is None:
        return node
    head = reverse(node.next)
    node.next.next = node
    node.next = None
    return head
"""
HEIGHT = """
def height(tree):
    if tree is None:
        return 0
    left = height(tree.left)
    right = height(tree.right)
    return 1 + max(left, right)
"""

PROGRAMS = {
    "reverse": f"{LIST}{REVERSE}CALL = reverse, chain(51, 72, 93, 24)",
    "reverse 31": f"{LIST}{REVERSE}CALL = reverse, chain(*range(10, 41))",
    "merge": f"""{LIST}
def merge(a, b):
    if a is None or b is None:
        return a or b
    if a.value <= b.value:
        a.next = merge(a.next, b)
        return a
    b.next = merge(a, b.next)
    return b
CALL = merge, chain(1, 4, 6), chain(2, 3, 9)
""",
    "copy": f"""{LIST}
def copy(node):
    if node is None:
        return None
    return Node(node.value, copy(node.next))
CALL = copy, chain("red", "green", "blue")
""",
    "insert in order": f"""{LIST}
class SortedList:
    def __init__(self, head):
        self.head, self.size = head, 3
    def add(self, value):
        self.head = self.insert(self.head, value)
        self.size += 1
    def insert(self, node, value):
        if node is None or value < node.value:
            return Node(value, node)
        node.next = self.insert(node.next, value)
        return node
CALL = SortedList(chain(3, 8, 20)).add, 11
""",
    "remove": """
def remove(node, value):
    if node is None:
        return None
    if node["value"] == value:
        return node["next"]
    node["next"] = remove(node["next"], value)
    return node
CALL = remove, {"value": 5, "next": {"value": 7, "next": {"value": 9, "next": None}}}, 7
""",
    "doubly linked": """
class Node:
    __slots__ = ("value", "prev", "next")
    def __init__(self, value):
        self.value, self.prev, self.next = value, None, None
def build(n):
    node = Node(40 + n)
    if n > 1:
        node.next = build(n - 1)
        node.next.prev = node
    return node
CALL = build, 4
""",
    "ring": f"""{LIST}
def count(node, start):
    if node.next is start:
        return 1
    return 1 + count(node.next, start)
ring = chain(1, 2, 3, 4)
ring.next.next.next.next = ring
CALL = count, ring, ring
""",
    "pairs": """
def backwards(pairs, done=None):
    if pairs is None:
        return done
    first, rest = pairs
    return backwards(rest, (first, done))
CALL = backwards, (1, (2, (3, None)))
""",
    "insert": f"""{TREE}
def insert(tree, key):
    if tree is None:
        return Tree(key)
    if key < tree.key:
        tree.left = insert(tree.left, key)
    else:
        tree.right = insert(tree.right, key)
    return tree
CALL = insert, SMALL, 50
""",
    "delete": f"""{TREE}
def smallest(tree):
    return smallest(tree.left) if tree.left else tree.key
def delete(tree, key):
    if key < tree.key:
        tree.left = delete(tree.left, key)
    elif key > tree.key:
        tree.right = delete(tree.right, key)
    elif not (tree.left and tree.right):
        return tree.left or tree.right
    else:
        tree.key = smallest(tree.right)
        tree.right = delete(tree.right, tree.key)
    return tree
CALL = delete, SMALL, 40
""",
    "mirror": f"""{TREE}
def mirror(tree):
    if tree is not None:
        tree.left, tree.right = tree.right, tree.left
        mirror(tree.left)
        mirror(tree.right)
CALL = mirror, SMALL
""",
    "height": f"{TREE}{HEIGHT}CALL = height, SMALL",
    "height 31": f"{TREE}{HEIGHT}CALL = height, balanced(range(10, 41))",
    "height 200": f"{TREE}{HEIGHT}CALL = height, balanced(range(200))",
    "sorted inserts": f"""{TREE}{HEIGHT}
tree = None
for key in range(14, 0, -1):
    tree = Tree(key, None, tree)
CALL = height, tree
""",
    "preorder": f"""{TREE}
def preorder(tree):
    if tree is not None:
        print(tree.key)
        preorder(tree.left)
        preorder(tree.right)
CALL = preorder, balanced(range(1, 16))
""",
    "inorder": """
from collections import namedtuple
Tree = namedtuple("Tree", "left key right")
def inorder(tree):
    if tree is None:
        return []
    return inorder(tree.left) + [tree.key] + inorder(tree.right)
CALL = inorder, Tree(Tree(Tree(None, 1, None), 2, None), 4, Tree(None, 7, None))
""",
    "postorder": f"""{TREE}
def postorder(tree, seen):
    if tree is not None:
        postorder(tree.left, seen)
        postorder(tree.right, seen)
        seen.append(tree)
CALL = postorder, SMALL, []
""",
    "expression": """
from dataclasses import dataclass
@dataclass
class Number:
    value: int
@dataclass
class Operation:
    sign: str
    left: object
    right: object
def evaluate(tree):
    if isinstance(tree, Number):
        return tree.value
    a, b = evaluate(tree.left), evaluate(tree.right)
    return a + b if tree.sign == "+" else a * b
CALL = evaluate, Operation("*", Operation("+", Number(2), Number(3)), Number(4))
""",
    "expression in tuples": """
def evaluate(tree):
    if isinstance(tree, int):
        return tree
    sign, a, b = tree
    a, b = evaluate(a), evaluate(b)
    return a + b if sign == "+" else a * b
CALL = evaluate, ("*", ("+", 2, 3), ("+", 4, ("*", 5, 6)))
""",
    "trie": """
def add(trie, word):
    if word == "":
        trie["$"] = True
    else:
        add(trie.setdefault(word[0], {}), word[1:])
CALL = add, {"c": {"a": {"t": {"$": True}}}, "a": {"$": True}}, "cow"
""",
    "trie of objects": """
class Trie:
    def __init__(self):
        self.is_word, self.children = False, {}
    def add(self, word):
        if word == "":
            self.is_word = True
            return
        if word[0] not in self.children:
            self.children[word[0]] = Trie()
        self.children[word[0]].add(word[1:])
trie = Trie()
trie.add("to"), trie.add("an")
CALL = trie.add, "tea"
""",
    "trie of arrays": """
class Trie:
    def __init__(self, name):
        self.name, self.letters = name, [None] * 26
def add(trie, word):
    if word:
        at = ord(word[0]) - ord("a")
        trie.letters[at] = trie.letters[at] or Trie(word[0])
        add(trie.letters[at], word[1:])
trie = Trie("root")
add(trie, "at"), add(trie, "be")
CALL = add, trie, "an"
""",
    "folders": """
def size(folder):
    total = 0
    for item in folder.values():
        total += size(item) if isinstance(item, dict) else item
    return total
photos = {"cat.jpg": 300, "holiday": {"sea.jpg": 450, "hill.jpg": 500}}
CALL = size, {"notes.txt": 12, "photos": photos, "music": {"song.mp3": 900}, "empty": {}}
""",
    "nested lists": """
def total(items):
    found = 0
    for item in items:
        found += total(item) if isinstance(item, list) else item
    return found
CALL = total, [1, [2, [3, 4]], [], [5], 6]
""",
    "graph": """
class Town:
    def __init__(self, name):
        self.name, self.roads = name, []
def visit(town, seen):
    seen.add(town.name)
    for other in town.roads:
        if other.name not in seen:
            visit(other, seen)
rome, oslo, bern, riga = map(Town, ["Rome", "Oslo", "Bern", "Riga"])
rome.roads, oslo.roads = [oslo, bern], [bern, riga]
bern.roads, riga.roads = [rome], [riga]
CALL = visit, rome, set()
""",
}


def fresh(name):
    """The function and its arguments, newly defined."""
    return define(PROGRAMS[name], "CALL")
