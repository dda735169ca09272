package lang

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

type moduleStatus uint8

const (
	linked moduleStatus = iota
	evaluating
	evaluated
)

// A module is a Cyclic Module Record. Programs have these only if the order of their modules is not
// fixed at compile time.
type module struct {
	layout.Header
	body      Value
	namespace Value // a function that gives the namespace object, if import() can ask for it
	requests  Value // an array of modules
	failure   Value // Hole unless it, or one that it needs, threw
	below     *module

	index, ancestorIndex int32
	status               moduleStatus
	awaits               bool
}

// NewModule makes the record of a module whose body is a function.
func NewModule(body, namespace Value, awaits bool) Value {
	requests := core.NewEmptyArray(0)
	return core.BoxCell(&module{body: body, namespace: namespace, requests: requests, failure: layout.Hole, awaits: awaits})
}

// AddRequest notes the next module that one imports.
func AddRequest(record, requested Value) {
	core.Push(intrinsic.Untag[module](record).requests, requested)
}

// An evaluation is one depth-first walk, which finds cycles as Tarjan's algorithm does.
type evaluation struct {
	top   *module
	count int32
}

// evaluate is ECMA-262 16.2.1.6.1.3.
func evaluate(m *module) {
	var e evaluation
	if intrinsic.Try(func() { e.visit(m) }) {
		failure := core.TakeException()
		for at := e.top; at != nil; at = at.below {
			at.status, at.failure = evaluated, failure
		}
		core.Throw(failure)
	}
}

// visit is InnerModuleEvaluation.
func (e *evaluation) visit(m *module) {
	if m.failure != layout.Hole {
		core.Throw(m.failure)
	}
	if m.status != linked {
		return
	}
	core.CheckStack()
	m.status, m.index, m.ancestorIndex, m.below = evaluating, e.count, e.count, e.top
	e.top = m
	e.count++
	for i := range int32(core.ArrayOf(m.requests).Length) {
		requested := intrinsic.Untag[module](Item(m.requests, i))
		if e.visit(requested); requested.status == evaluating {
			m.ancestorIndex = min(m.ancestorIndex, requested.ancestorIndex)
		}
	}
	core.Call0(m.body, undefined)
	for m.ancestorIndex == m.index && m.status == evaluating {
		e.top.status = evaluated
		e.top = e.top.below
	}
}

// RunMain runs the program's entry.
func RunMain(record Value) { evaluate(intrinsic.Untag[module](record)) }

// RequireModule runs an ES module for require.
func RequireModule(record Value, async bool, path Value) {
	m := intrinsic.Untag[module](record)
	if async {
		throwCoded(intrinsic.Builtin("Error.prototype"), "ERR_REQUIRE_ASYNC_MODULE",
			core.Format("require() cannot be used on an ESM graph with top-level await. Use import() instead.\n  Requiring %s", path))
	}
	if m.status == evaluating {
		throwCoded(intrinsic.Builtin("Error.prototype"), "ERR_REQUIRE_CYCLE_MODULE", core.Format("Cannot require() ES Module %s in a cycle.", path))
	}
	evaluate(m)
}

var importJobInfo *layout.FunctionInfo

// Import is import() (ECMA-262 13.3.10.2). Find is a function from a specifier to a module's record.
func Import(specifier, options, find Value) Value {
	promise, record := intrinsic.Builtin("Promise"), undefined
	if intrinsic.Try(func() {
		name := core.ToString(specifier)
		checkImportOptions(options)
		record = core.Call1(find, undefined, name)
	}) {
		return core.Call1(intrinsic.Builtin("Promise.reject"), promise, core.TakeException())
	}
	if importJobInfo == nil {
		importJobInfo = core.NewFunctionInfo(layout.EmptyString, 0, 0)
	}
	job := core.NewNative(intrinsic.Code(importJob), importJobInfo, record)
	return core.Call1(intrinsic.Builtin("Promise.prototype.then"), core.Call0(intrinsic.Builtin("Promise.resolve"), promise), job)
}

func importJob(job *layout.Function, _, _ Value, _ int32, _, _, _, _ Value) Value {
	m := intrinsic.Untag[module](*core.Captured(job, 0))
	evaluate(m)
	return core.Call0(m.namespace, undefined)
}

func checkImportOptions(options Value) {
	if options == undefined {
		return
	}
	if !options.IsObject() {
		core.ThrowTypeError("The second argument of import() must be an object")
	}
	attributes := core.Get(options, Key(intrinsic.Text("with")))
	if attributes == undefined {
		return
	}
	if !attributes.IsObject() {
		core.ThrowTypeError("The 'options.with' must be an object")
	}
	for _, name := range core.Items(core.EnumerableNames(attributes)) {
		if !core.Get(attributes, core.StringKey(name)).IsString() {
			core.ThrowTypeError("Import attribute value must be a string")
		}
	}
}

// IsURLSpecifier reports whether a specifier is a path or a URL, rather than the name of a package.
func IsURLSpecifier(specifier Value) bool {
	for i := range text.Length(specifier) {
		switch c := text.At(specifier, i); {
		case c == ':', i == 0 && (c == '.' || c == '/'):
			return true
		case c == '/':
			return false
		}
	}
	return false
}

// ThrowNotImported throws the error of an import() whose specifier was not known at compile time.
//
//quince:cold
func ThrowNotImported(specifier, importer Value) {
	throwCoded(intrinsic.Builtin("Error.prototype"), "ERR_MODULE_NOT_FOUND",
		core.Format("Cannot find module '%s' imported from %s", specifier, importer))
}

// ThrowNotRequired throws the error of a require whose argument was not known at compile time.
//
//quince:cold
func ThrowNotRequired(specifier, requirer Value) {
	if !specifier.IsString() {
		received := core.Format("type %s (%s)", core.TypeOf(specifier), specifier)
		if specifier.IsNullish() {
			received = core.Display(specifier)
		}
		throwCoded(intrinsic.Builtin("TypeError.prototype"), "ERR_INVALID_ARG_TYPE",
			core.Format(`The "id" argument must be of type string. Received %s`, received))
	}
	throwCoded(intrinsic.Builtin("Error.prototype"), "MODULE_NOT_FOUND",
		core.Format("Cannot find module '%s'\nRequire stack:\n- %s", specifier, requirer))
}

//quince:cold
func throwCoded(prototype Value, code string, message Value) {
	failure := core.NewError(prototype, message)
	core.Put(failure, Key(intrinsic.Text("code")), text.FromASCII(code), layout.Plain)
	core.Throw(failure)
}
