package opt

import (
	"fmt"
	"strings"
)

// MergeClones sends the calls of each instance that has come out the same as an earlier one of its
// function to that one. The nodes are in Order, so callees are merged before their callers are compared.
func MergeClones(nodes []*Node) {
	original := func(n *Node) string { return n.Func.Name[:max(0, strings.LastIndexByte(n.Func.Name, '$'))] }
	instances := map[string]int{}
	for _, n := range nodes {
		instances[original(n)]++
	}
	first := map[string]*Node{}
	for _, n := range nodes {
		if original(n) == "" || instances[original(n)] < 2 {
			continue
		}
		// A copy is numbered afresh. The function's own name also stands in those of its caches.
		renumbered, _ := n.Func.Clone("")
		text := fmt.Append(nil, original(n), n.Callee.Effects, n.Func.Origin, n.Func.Inlined, strings.ReplaceAll(renumbered.String(), n.Func.Name, ""))
		for _, data := range n.Data {
			text = fmt.Append(text, data.Bytes, data.Relocs)
		}
		for _, b := range renumbered.Blocks {
			for _, v := range b.Values {
				text = fmt.Append(text, v.Access, v.Effects(), v.Pos)
			}
		}
		if same := first[string(text)]; same != nil {
			n.Callee.Name = same.Func.Name
			same.Hot, same.Recursive = same.Hot || n.Hot, same.Recursive || n.Recursive
		} else {
			first[string(text)] = n
		}
	}
}
