module github.com/flintecs/flint/bench

go 1.26.0

require (
	github.com/chromedp/chromedp v0.24.8
	github.com/flintecs/flint v0.0.0
	github.com/mlange-42/ark v0.8.1
)

require (
	github.com/chromedp/cdproto v0.161.4 // indirect
	github.com/go-json-experiment/json v0.0.0-20260213210345-44df1a37e875 // indirect
)

replace github.com/flintecs/flint => ../
