package ssa

import (
	"encoding/binary"

	"quince/obj"
)

// The encoded forms are for caches that the same compiler wrote and has checked. They are runs of
// varints, with values and blocks numbered by position.

type encoder struct{ out []byte }

func (e *encoder) number(n int64) { e.out = binary.AppendVarint(e.out, n) }

func (e *encoder) count(n int) { e.number(int64(n)) }

func (e *encoder) flag(set bool) {
	if set {
		e.number(1)
	} else {
		e.number(0)
	}
}

func (e *encoder) text(s string) {
	e.count(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) rep(r Rep) { e.number(int64(r)) }

func encodeList[T any](e *encoder, items []T, encode func(T)) {
	e.count(len(items))
	for _, item := range items {
		encode(item)
	}
}

type decoder struct{ in []byte }

func (d *decoder) number() int64 {
	n, size := binary.Varint(d.in)
	d.in = d.in[size:]
	return n
}

func (d *decoder) flag() bool { return d.number() != 0 }

func (d *decoder) text() string {
	n := d.number()
	text := string(d.in[:n])
	d.in = d.in[n:]
	return text
}

func (d *decoder) rep() Rep { return Rep(d.number()) }

func decodeList[T any](d *decoder, decode func() T) []T {
	var items []T
	if n := d.number(); n > 0 {
		items = make([]T, n)
	}
	for i := range items {
		items[i] = decode()
	}
	return items
}

// Encode returns the bytes from which DecodeCallee makes c again.
func (c *Callee) Encode() []byte {
	e := &encoder{}
	e.callee(c)
	return e.out
}

// DecodeCallee undoes Callee.Encode.
func DecodeCallee(data []byte) *Callee { return (&decoder{data}).callee() }

func (e *encoder) callee(c *Callee) {
	e.text(c.Name)
	encodeList(e, c.Params, e.rep)
	encodeList(e, c.Results, e.rep)
	e.number(int64(c.Effects.Reads))
	e.number(int64(c.Effects.Writes))
	e.number(int64(c.Effects.Traits))
	e.flag(c.Inline)
	e.flag(c.AlwaysInline)
	e.flag(c.Cold)
}

func (d *decoder) callee() *Callee {
	return &Callee{
		Name: d.text(), Params: decodeList(d, d.rep), Results: decodeList(d, d.rep),
		Effects: Effects{Heap(d.number()), Heap(d.number()), Traits(d.number())},
		Inline:  d.flag(), AlwaysInline: d.flag(), Cold: d.flag(),
	}
}

// Encode returns what inlining needs of a sorted machine function that stack traces do not show.
// Direct calls keep only the callee's name.
func (f *Func) Encode() []byte {
	e := &encoder{}
	e.text(f.Name)
	encodeList(e, f.Params, e.rep)
	encodeList(e, f.Results, e.rep)
	encodeList(e, f.Mentions, e.text)
	e.number(int64(f.Reflects))
	encodeList(e, f.Slots, func(s Slot) {
		e.number(int64(s.Size))
		encodeList(e, s.Roots, func(r obj.Root) {
			e.number(int64(r.Offset))
			e.number(int64(r.Words))
			e.flag(r.Boxed)
		})
	})

	position, next := make([]int, f.numValues), 0
	encodeList(e, f.Blocks, func(b *Block) {
		e.count(len(b.Phis))
		e.count(len(b.Values))
		for v := range b.All {
			position[v.ID] = next
			next++
		}
	})
	value := func(v *Value) { e.count(position[v.ID]) }
	block := func(b *Block) { e.number(int64(b.ID)) }
	for _, b := range f.Blocks {
		e.number(int64(b.Kind))
		e.flag(b.Cold)
		encodeList(e, b.Preds, block)
		encodeList(e, b.Succs, block)
		encodeList(e, b.Controls, value)
		encodeList(e, b.Cases, func(c Case) {
			e.number(c.Value)
			e.number(int64(c.Succ))
		})
		for v := range b.All {
			e.operation(v)
			encodeList(e, v.Args, value)
		}
	}
	return e.out
}

// DecodeFunc undoes Func.Encode. It finds the callees of direct calls in runtime.
func DecodeFunc(data []byte, runtime Runtime) *Func {
	d := &decoder{data}
	f := &Func{
		Name: d.text(), Params: decodeList(d, d.rep), Results: decodeList(d, d.rep),
		Mentions: decodeList(d, d.text), Reflects: obj.Reflection(d.number()),
		Slots: decodeList(d, func() Slot {
			return Slot{int32(d.number()), decodeList(d, func() obj.Root {
				return obj.Root{Offset: int32(d.number()), Words: int32(d.number()), Boxed: d.flag()}
			})}
		}),
	}
	var values []*Value
	for range d.number() {
		b := f.NewBlock()
		blank := func() *Value {
			values = append(values, b.NewValue(OpNop, None, Pos{}))
			return values[len(values)-1]
		}
		b.Phis, b.Values = decodeList(d, blank), decodeList(d, blank)
	}
	value := func() *Value { return values[d.number()] }
	block := func() *Block { return f.Blocks[d.number()] }
	for _, b := range f.Blocks {
		b.Kind, b.Cold = BlockKind(d.number()), d.flag()
		b.Preds, b.Succs, b.Controls = decodeList(d, block), decodeList(d, block), decodeList(d, value)
		b.Cases = decodeList(d, func() Case { return Case{d.number(), int32(d.number())} })
		for v := range b.All {
			d.operation(v, runtime)
			for range d.number() {
				v.Args = append(v.Args, value())
			}
		}
	}
	return f
}

func (e *encoder) operation(v *Value) {
	e.number(int64(v.Op))
	e.rep(v.Rep)
	e.number(v.AuxInt)
	switch v.Op {
	case OpLoad, OpStore:
		e.number(int64(v.Access.Size))
		e.flag(v.Access.Signed)
		e.number(int64(v.Access.Scale))
		e.flag(v.Access.Safe)
		e.number(int64(v.Access.Heap))
	case OpAddr:
		e.text(v.Name())
	case OpCall:
		e.text(v.Callee().Name)
	case OpCallIndirect:
		e.callee(v.Callee())
	}
}

func (d *decoder) operation(v *Value, runtime Runtime) {
	v.Op, v.Rep, v.AuxInt = Op(d.number()), d.rep(), d.number()
	switch v.Op {
	case OpLoad, OpStore:
		v.Access = Access{uint8(d.number()), d.flag(), uint8(d.number()), d.flag(), Heap(d.number())}
	case OpAddr:
		v.Aux = d.text()
	case OpCall:
		v.Aux = runtime.Callee(d.text())
	case OpCallIndirect:
		v.Aux = d.callee()
	}
}
