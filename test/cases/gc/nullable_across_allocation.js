// A node that may be null is boxed, kept across allocations, and boxed again where it is known not to be.
class Link {
  constructor(next) {
    this.next = next;
  }
}
function tie(node, turns) {
  const list = [new Link(node), node, new Link(null)];
  for (let i = 0; i < turns; i++) if (node) node.next = node;
  return list;
}
const nodes = [null, new Link(null)];
for (let i = 0; i < 6; i++) console.log(tie(nodes[i & 1], process.argv.length).map((link) => link?.next === null));
