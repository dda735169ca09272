package syntax

// A slab allocates nodes of one type in chunks, which grow so that small files stay small.
type slab[T any] struct {
	chunk []T
	used  int
}

func (s *slab[T]) take(n int) []T {
	if s.used+n > len(s.chunk) {
		s.chunk, s.used = make([]T, max(n, min(2*len(s.chunk)+4, 512))), 0
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

func (s *slab[T]) add(node T) *T {
	slot := &s.take(1)[0]
	*slot = node
	return slot
}

// A listStack builds nested lists on one stack, and moves each into a slab when it is complete.
type listStack[T any] struct {
	items []T
	slab  slab[T]
}

func (s *listStack[T]) mark() int   { return len(s.items) }
func (s *listStack[T]) push(item T) { s.items = append(s.items, item) }

// popFrom removes and returns what was pushed since mark.
func (s *listStack[T]) popFrom(mark int) []T {
	if mark == len(s.items) {
		return nil
	}
	list := s.slab.take(len(s.items) - mark)
	copy(list, s.items[mark:])
	s.items = s.items[:mark]
	return list
}

// nodes holds the allocators of the commonest nodes.
type nodes struct {
	idents    slab[Ident]
	numbers   slab[Number]
	strings   slab[String]
	members   slab[Member]
	calls     slab[Call]
	unaries   slab[Unary]
	binaries  slab[Binary]
	logicals  slab[Logical]
	assigns   slab[Assign]
	functions slab[Function]
	exprStmts slab[ExprStmt]
	varDecls  slab[VarDecl]
	blocks    slab[Block]
	ifs       slab[If]
	returns   slab[Return]

	exprs       listStack[Expr]
	stmts       listStack[Stmt]
	elements    listStack[Element]
	properties  listStack[Property]
	declarators listStack[Declarator]
	cases       listStack[Case]
}
