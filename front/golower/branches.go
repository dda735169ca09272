package golower

import (
	"go/token"
	"go/types"
	"slices"

	gossa "golang.org/x/tools/go/ssa"

	"quince/ssa"
)

// phi returns where the predecessors of a phi's block leave its value.
func (b *body) phi(phi *gossa.Phi) place {
	if _, ok := b.phis[phi]; !ok {
		if s := b.shapeOf(phi); s.inMemory {
			defer b.Enter(b.Block())
			b.Enter(b.Func.Entry()) // which comes before every predecessor
			b.phis[phi] = b.slot(s)
		} else {
			b.phis[phi] = place{locals: locals{}}
		}
	}
	return b.phis[phi]
}

func (b *body) setPhis(from, to *gossa.BasicBlock) {
	edge := slices.Index(to.Preds, from)
	for _, instruction := range to.Instrs {
		phi, ok := instruction.(*gossa.Phi)
		if !ok {
			return
		}
		b.store(b.phi(phi), b.shapeOf(phi), b.value(phi.Edges[edge]), false)
	}
}

// edge returns a block to branch to in order to go from one Go block to another.
func (b *body) edge(from, to *gossa.BasicBlock) *ssa.Block {
	if _, hasPhis := to.Instrs[0].(*gossa.Phi); !hasPhis {
		return b.blocks[to.Index]
	}
	defer b.Enter(b.Block())
	middle := b.NewBlock()
	b.Enter(middle)
	b.setPhis(from, to)
	b.Jump(b.blocks[to.Index])
	return middle
}

func (b *body) branch(i *gossa.If) {
	block := i.Block()
	if b.switchFrom(block) {
		return
	}
	then, otherwise := b.edge(block, block.Succs[0]), b.edge(block, block.Succs[1])
	if calledIntrinsic(i.Cond) != "Unlikely" {
		b.If(b.scalar(i.Cond), then, otherwise)
		return
	}
	cold := b.NewColdBlock()
	b.If(b.scalar(i.Cond), cold, otherwise)
	b.Enter(cold)
	b.Jump(then)
}

// minSwitchCases is the shortest chain of comparisons that becomes a switch.
const minSwitchCases = 4

// caseOf returns the operands of a block's ending, if that compares an integer with a constant.
func (b *body) caseOf(block *gossa.BasicBlock) (test *gossa.BinOp, subject gossa.Value, label int64) {
	branch, ok := block.Instrs[len(block.Instrs)-1].(*gossa.If)
	if !ok {
		return nil, nil, 0
	}
	test, ok = branch.Cond.(*gossa.BinOp)
	if !ok || test.Op != token.EQL || !basicIs(test.X.Type(), types.IsInteger) || b.shapes.isBoxed(test.X.Type()) {
		return nil, nil, 0
	}
	if c, ok := test.Y.(*gossa.Const); ok && c.Value != nil {
		return test, test.X, constantBits(c.Value, ssa.I64)
	}
	return nil, nil, 0
}

// switchFrom ends a block with a switch, if it starts a chain of comparisons of one value.
func (b *body) switchFrom(first *gossa.BasicBlock) bool {
	_, subject, label := b.caseOf(first)
	if subject == nil {
		return false
	}
	chain, labels := []*gossa.BasicBlock{first}, []int64{label}
	for next := first.Succs[1]; len(next.Preds) == 1 && len(next.Instrs) == 2; next = next.Succs[1] {
		test, other, label := b.caseOf(next)
		if other != subject || next.Instrs[0] != test || len(*test.Referrers()) != 1 || slices.Contains(labels, label) {
			break
		}
		chain, labels = append(chain, next), append(labels, label)
	}
	if len(chain) < minSwitchCases {
		return false
	}
	var targets []*ssa.Block
	for _, block := range chain {
		targets = append(targets, b.edge(block, block.Succs[0]))
		b.merged[block.Index] = true
	}
	last := chain[len(chain)-1]
	b.Switch(b.scalar(subject), labels, targets, b.edge(last, last.Succs[1]))
	return true
}

// onlyIf emits code that runs when a condition holds.
func (b *body) onlyIf(condition *ssa.Value, emit func()) {
	after := b.NewBlock()
	b.Guard(condition, after)
	emit()
	b.Jump(after)
	b.Enter(after)
}
