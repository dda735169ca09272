package inspect

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/text"
)

// Uncaught returns the report of an object that was thrown and never caught. A program that has no
// other use for inspection gets a short one, whose properties hold no nested objects.
func Uncaught(v Value) Value {
	report := layout.Undefined
	if inspectThrown(v, &report); report == layout.Undefined {
		return summarize(v, mostCauses)
	}
	return report
}

//quince:when inspect.ShownKeys
func inspectThrown(v Value, report *Value) {
	*report = core.Call1(intrinsic.Builtin("%describeThrown%"), layout.Undefined, v)
}

const mostCauses = 5

func summarize(v Value, depth int) Value {
	if !core.Is(v, layout.KindError) {
		return node.ShowValue(v, false)
	}
	stack := core.Get(v, layout.Key(intrinsic.Text("stack")))
	if !stack.IsString() || depth < 0 {
		return core.Format("[%s]", v)
	}
	list := layout.EmptyString
	add := func(format string, key layout.Key) {
		entry := core.Format(format, core.KeyValue(key), summarize(core.Peek(v, key), depth-1))
		if list != layout.EmptyString {
			entry = core.Format("%s,\n%s", list, entry)
		}
		list = entry
	}
	for _, key := range core.KeptKeys(v, true) {
		isSaid := key == node.Key("name") || key == node.Key("message")
		if value := core.Peek(v, key); core.IsEnumerable(v, key) && !(isSaid && value.IsString() && text.Index(stack, value, 0) >= 0) {
			add("%s: %s", key)
		}
	}
	if cause := node.Key("cause"); core.HasOwn(v, cause) && !core.IsEnumerable(v, cause) {
		add("[%s]: %s", cause)
	}
	if list == layout.EmptyString {
		return stack
	}
	return core.Format("%s {\n  %s\n}", stack, IndentLines(list, 2))
}
