// Package expr is the language of expressions: it parses them, checks their types, and evaluates them in a world.
//
//	read an expression, a template or a target    Language.Compile
//	check it against a scene                      Program.Check
//	evaluate one                                  Runtime.Eval, Runtime.Holds
//	write to a target                             Runtime.Resolve, Runtime.Write
//	say why a condition is false                  Runtime.Explain
//
// An expression is kept in components as a codec.Expr, which is plain data. Programs are only a cache.
package expr
