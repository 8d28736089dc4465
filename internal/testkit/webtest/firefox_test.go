//go:build unix

package webtest

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testfont"
)

// firefoxPreferences allow software WebGL, and send all but loopback traffic to the test's own server.
const firefoxPreferences = `
user_pref("webgl.force-enabled", true);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
`

func TestFirefoxPlays(t *testing.T) {
	// Only drawn frames bring ticks, so this also shows that WebGL works.
	equal(t, "Firefox's report", inFirefox(t, builtSite(t, fixture), `
		while ((await game.state()).tick < 30) await new Promise(requestAnimationFrame);
		await game.loadScene("hall");
		return (await game.state()).scene;`), "hall")
}

func TestFirefoxSetsTextWithNoError(t *testing.T) {
	dir := onescene.Game{
		Config: `"view": {"fonts": {"own": {"file": "a.woff2"}}}`, Art: map[string][]byte{"a.woff2": testfont.WOFF2(testfont.TTF())},
		Scenes: onescene.Main(`{"components": {"Transform": {"x": 99, "y": 99}, "Text": {"text": "Zażółć 日本語 😀", "font": "own", "width": 60, "outline": "red"}}},
			{"components": {"Transform": {"x": 299, "y": 99}, "Text": {"text": "שלום (Ada) עולם", "width": 60}}}`),
	}.Dir(t)
	equal(t, "Firefox's report", inFirefox(t, bt.Site(t, dir, ""), `
		let fault = "none";
		game.addEventListener("flint-error", ({ detail }) => (fault = detail.message));
		while ((await game.state()).tick < 30) await new Promise(requestAnimationFrame);
		return fault;`), "none")
}

func TestAStackOverflowInFirefoxIsAFatalError(t *testing.T) {
	contains(t, "Firefox's report", inFirefox(t, bt.Site(t, fixture, "testdata/echo"), `
		const failed = new Promise((resolve) => game.addEventListener("flint-error", resolve));
		await game.send("overflow");
		return JSON.stringify((await failed).detail);`), "too much recursion", `"fatal":true`)
}

// inFirefox returns what the body of an async function does in a page that embeds a site.
func inFirefox(t *testing.T, site, script string) (report string) {
	firefox := bt.Tool(t, "install Debian's firefox-esr", "firefox-esr")
	xvfb := bt.Tool(t, "install Debian's xvfb and xauth", "xvfb-run")
	game := bt.Serve(t, site)

	reports := make(chan string, 1)
	host := bt.ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			body, _ := io.ReadAll(r.Body)
			reports <- string(body)
			return
		}
		fmt.Fprint(w, "<!doctype html>", bt.Embed(game, ""), `<script type="module">
			const game = document.querySelector("flint-game");
			async function play() {`, script, `}
			fetch("", { method: "POST", body: await play().catch(String) });
		</script>`)
	}))
	address, err := url.Parse(host)
	ok(t, err)
	profile := t.TempDir()
	ok(t, os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, address.Port()), 0o644))

	browser := exec.Command(xvfb, "-a", firefox, "--no-remote", "--profile", profile, host)
	browser.Env = append(os.Environ(), "HOME="+profile, "TMPDIR="+profile)
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := browser.StderrPipe()
	ok(t, err)
	browser.Stdout = browser.Stderr
	ok(t, browser.Start())
	logged := make(chan []byte)
	go func() {
		text, _ := io.ReadAll(output)
		logged <- text
	}()

	select {
	case report = <-reports:
	case <-time.After(2 * bt.Patience):
		t.Error("Firefox never reported")
	}
	ok(t, syscall.Kill(-browser.Process.Pid, syscall.SIGTERM))
	// The pipe closes when the last of Firefox's processes has let go of the profile.
	if text := <-logged; t.Failed() {
		t.Log(string(text))
	}
	_ = browser.Wait()
	return report
}
