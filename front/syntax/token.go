package syntax

type token uint8

const (
	tEOF token = iota
	tNumber
	tBigInt
	tString
	tTemplate // up to and including "${" or the closing backtick
	tPrivate

	tLParen
	tRParen
	tLBrace
	tRBrace
	tLBracket
	tRBracket
	tSemicolon
	tComma
	tColon
	tDot
	tEllipsis
	tQuestion
	tQuestionDot
	tArrow
	tAt
	tNot
	tTilde
	tIncrement
	tDecrement
	tAssign
	tOpAssign // such as +=, with the operator in lexeme.op
	tBinary   // a binary operator, in lexeme.op; "in" and "instanceof" have tokens of their own

	// Every token from here on is an IdentifierName. Words that are keywords only in some places are
	// tIdent.
	tIdent
	tBreak
	tCase
	tCatch
	tClass
	tConst
	tContinue
	tDebugger
	tDefault
	tDelete
	tDo
	tElse
	tEnum
	tExport
	tExtends
	tFalse
	tFinally
	tFor
	tFunction
	tIf
	tImport
	tIn
	tInstanceof
	tNew
	tNull
	tReturn
	tSuper
	tSwitch
	tThis
	tThrow
	tTrue
	tTry
	tTypeof
	tVar
	tVoid
	tWhile
	tWith
	tokenCount
)

var tokenText = [tokenCount]string{
	tLParen: "(", tRParen: ")", tLBrace: "{", tRBrace: "}", tLBracket: "[", tRBracket: "]", tSemicolon: ";",
	tComma: ",", tColon: ":", tDot: ".", tArrow: "=>", tAt: "@", tTilde: "~", tAssign: "=",

	tBreak: "break", tCase: "case", tCatch: "catch", tClass: "class", tConst: "const", tContinue: "continue",
	tDebugger: "debugger", tDefault: "default", tDelete: "delete", tDo: "do", tElse: "else", tEnum: "enum",
	tExport: "export", tExtends: "extends", tFalse: "false", tFinally: "finally", tFor: "for",
	tFunction: "function", tIf: "if", tImport: "import", tIn: "in", tInstanceof: "instanceof", tNew: "new",
	tNull: "null", tReturn: "return", tSuper: "super", tSwitch: "switch", tThis: "this", tThrow: "throw",
	tTrue: "true", tTry: "try", tTypeof: "typeof", tVar: "var", tVoid: "void", tWhile: "while", tWith: "with",
}

// keywordSlots is a perfect hash table of the reserved words.
var keywordSlots = func() (slots [256]token) {
	for t := tIdent + 1; t < tokenCount; t++ {
		slots[keywordHash(tokenText[t])] = t
	}
	return slots
}()

func keywordHash(word string) uint8 { return word[0]*2 + word[1]*2 + uint8(len(word))*21 }

// keyword returns the token of a reserved word, or tIdent.
func keyword(word string) token {
	if len(word) >= 2 {
		if t := keywordSlots[keywordHash(word)]; tokenText[t] == word {
			return t
		}
	}
	return tIdent
}

// singleTokens maps the characters that are always a whole token.
var singleTokens = func() (table [256]token) {
	for _, t := range []token{tLParen, tRParen, tLBrace, tRBrace, tLBracket, tRBracket, tSemicolon, tComma, tColon, tAt, tTilde} {
		table[tokenText[t][0]] = t
	}
	return table
}()

// asciiWordPart marks the ASCII characters that can continue an identifier.
var asciiWordPart = func() (table [256]bool) {
	for c := range table {
		table[c] = 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$'
	}
	return table
}()

// Binary operators bind more tightly as their precedence grows.
const (
	precedenceRelational = 8
	precedencePower      = 12
)

var precedence = [...]uint8{
	Coalesce: 1, Or: 2, And: 3, BitOr: 4, BitXor: 5, BitAnd: 6,
	Eq: 7, NotEq: 7, StrictEq: 7, StrictNotEq: 7,
	Less: precedenceRelational, LessEq: precedenceRelational, Greater: precedenceRelational,
	GreaterEq: precedenceRelational, In: precedenceRelational, InstanceOf: precedenceRelational,
	Shl: 9, Shr: 9, UShr: 9, Add: 10, Sub: 10, Mul: 11, Div: 11, Mod: 11, Pow: precedencePower,
}
