package screen

import (
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

const uiautomatorDump = `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0" activity=".Main">
<node class="android.widget.FrameLayout" package="org.demo.tea" bounds="[0,0][720,1280]">
<node class="android.widget.Button" text="Thé &amp; co" resource-id="org.demo.tea:id/go" clickable="true" enabled="false" bounds="[10,20][110,70]"/>
</node></hierarchy>`

func parsedTree(t *testing.T, dump string) *Tree {
	t.Helper()
	tree, err := ParseTree([]byte(dump))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func parsedNode(t *testing.T, attributes string) *Node {
	t.Helper()
	return parsedTree(t, `<hierarchy><node bounds="[0,0][9,9]" `+attributes+`/></hierarchy>`).Roots[0]
}

func TestParseTreeGivesOneTreeHoweverItWasSaved(t *testing.T) {
	want := &Tree{App: "org.demo.tea", Activity: ".Main", Roots: []*Node{{
		Class: "android.widget.FrameLayout", Bounds: image.Rect(0, 0, 720, 1280),
		Children: []*Node{{
			Kind: Button, Class: "android.widget.Button", ResourceID: "org.demo.tea:id/go", Text: "Thé & co",
			Bounds: image.Rect(10, 20, 110, 70), Flags: Clickable | Disabled,
		}},
	}}}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(uiautomatorDump, "UTF-8", "UTF-16", 1))
	if err != nil {
		t.Fatal(err)
	}
	for name, dump := range map[string]string{
		"plain":   uiautomatorDump,
		"BOM":     "\ufeff" + strings.ReplaceAll(uiautomatorDump, "\n", "\r\n"),
		"UTF-16":  wide,
		"chatter": "WARNING: linker <libdvm> & co\n" + uiautomatorDump + "UI hierchary dumped to: </dev/tty",
		"Appium": `<hierarchy class="hierarchy" width="720" height="1280">
			<android.widget.FrameLayout package="org.demo.tea" activity=".Main" bounds="[0,0][720,1280]" displayed="true">
			<android.widget.Button text="Thé &amp; co" resource-id="org.demo.tea:id/go" clickable="true" enabled="false" bounds="[10,20][110,70]"/>
			<android.widget.Button text="Unseen" displayed="false" bounds="[10,20][110,70]"/>
			</android.widget.FrameLayout></hierarchy>`,
	} {
		if got := parsedTree(t, dump); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestParseTreeKeepsNodesWithBadCharacters(t *testing.T) {
	for written, want := range map[string]string{
		"ok &#55357;&#56395;": "ok 👋", "ok &#xD83D;": "ok \ufffd", "a&#0;b": "a\ufffdb", "a\x00b\x1b": "a\ufffdb\ufffd",
		"a\xffb": "a\ufffdb", "a&#10;b": "a\nb", "&#99999999999;": "\ufffd", "&#60;&#34;": `<"`, "&amp;#0;": "&#0;",
	} {
		if got := parsedNode(t, `text="`+written+`"`).Text; got != want {
			t.Errorf("%q gave %q, want %q", written, got, want)
		}
	}
}

func TestParseTreeKinds(t *testing.T) {
	for attributes, want := range map[string]Kind{
		`class="android.widget.TextView"`: Text, `class="x.AppCompatButton"`: Button, `class="android.widget.ImageButton"`: Icon,
		`class="android.widget.ImageView"`: Image, `class="android.widget.AutoCompleteTextView"`: Input,
		`class="android.widget.CheckedTextView" checkable="true"`: Checkbox, `class="android.widget.RadioButton" checkable="true"`: Radio,
		`class="android.widget.ToggleButton"`: Switch, `class="android.widget.SeekBar"`: Slider, `class="android.widget.Spinner"`: Select,
		`class="x.RecyclerView"`: List, `class="android.view.View" scrollable="true"`: Scroll, `class="x.ViewPager"`: Pager,
		`class="android.view.ViewGroup" resource-id="a:id/toolbar"`: Toolbar, `class="x.TabLayout"`: Tabs,
		`class="x.BottomNavigationView"`: BottomNav, `class="x.DrawerLayout"`: Drawer, `class="android.widget.ProgressBar"`: Progress,
		`class="android.widget.RatingBar"`: Rating, `class="android.webkit.WebView" text="Title"`: WebView, `class="android.widget.NumberPicker"`: Picker,
		`class="android.view.View" text="Hi"`: Text, `class="android.widget.LinearLayout"`: "",
	} {
		if got := parsedNode(t, attributes).Kind; got != want {
			t.Errorf("%s is %q, want %q", attributes, got, want)
		}
	}
}

func TestParseTreeTellsAHintFromAValue(t *testing.T) {
	field := parsedNode(t, `class="android.widget.EditText" text="Name" hint="Name" focused="true"`)
	if field.Text != "" || field.Hint != "Name" || field.Flags != Editable|Focused {
		t.Errorf("got %+v", field)
	}
}

func TestParseTreeStacksWindowsAndViews(t *testing.T) {
	tree := parsedTree(t, `<hierarchy>
		<node package="com.android.systemui" text="bar" bounds="[0,0][720,48]"/>
		<node package="com.google.android.inputmethod.latin" text="keys" bounds="[0,700][720,1280]"/>
		<node package="org.demo" text="dialog" bounds="[40,300][680,600]"/>
		<node package="org.demo" text="app" bounds="[0,0][720,1280]">
			<node text="over" drawing-order="2" bounds="[0,0][9,9]"/><node text="under" drawing-order="1" bounds="[0,2000][9,1280]"/>
		</node></hierarchy>`)
	var order []string
	for _, node := range append(tree.Roots, tree.Roots[0].Children...) {
		order = append(order, node.Text)
	}
	if got := strings.Join(order, " "); got != "app dialog keys bar under over" {
		t.Errorf("order %q", got)
	}
	if tree.App != "org.demo" || !tree.Keyboard || !tree.Roots[2].Keyboard || !tree.Roots[0].Children[0].Bounds.Empty() {
		t.Errorf("got %+v", tree)
	}
}

func TestParseTreeNamesWhatIsWrong(t *testing.T) {
	for dump, want := range map[string]string{
		" \n":                              "is empty",
		"ERROR: could not get idle state.": "could not get idle state",
		uiautomatorDump[:220]:              "line 4: unexpected EOF",
		"<hierarchy><a></b></hierarchy>":   "<a> closed by </b>",
		"<html><body/></html>":             "no element of <html> has bounds",
		`<node bounds="[0,0][wide,9]"/>`:   "line 1: bounds",
		strings.Repeat("<a>", 2000):        fmt.Sprint("limit of ", MaxTreeDepth),
		strings.Repeat(" ", 33<<20):        "limit of 32 MB",
	} {
		if _, err := ParseTree([]byte(dump)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", dump, err, want)
		}
	}
}

func TestScaledTreeLeavesTheOriginal(t *testing.T) {
	tree := parsedTree(t, uiautomatorDump)
	half := tree.Scaled(image.Pt(720, 1280), image.Pt(360, 640))
	if got := half.Roots[0].Children[0].Bounds; got != image.Rect(5, 10, 55, 35) || tree.Extent() != image.Rect(0, 0, 720, 1280) {
		t.Errorf("scaled to %v, leaving %v", got, tree.Extent())
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add([]byte(uiautomatorDump))
	f.Add([]byte("x<a bounds='[9,-9999999999][0,0]' text='&#55357;&#x1;\xff'><b/></a>"))
	f.Fuzz(func(t *testing.T, dump []byte) {
		tree, err := ParseTree(dump)
		if err != nil {
			return
		}
		for nodes := tree.Roots; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
			if node := nodes[0]; node.Bounds != node.Bounds.Canon() || !utf8.ValidString(node.Text) || strings.Contains(node.Text, "\x00") {
				t.Fatalf("got %+v", node)
			}
		}
	})
}

func TestTreesAreHeldToTheirViewsAndText(t *testing.T) {
	const view = `<node bounds="[0,0][9,9]"/>`
	saying := func(text string) string { return `<node bounds="[0,0][9,9]" text="` + text + `"/>` }
	for views, within := range map[string]bool{
		strings.Repeat(view, 20_000): true, strings.Repeat(view, 20_001): false, saying(strings.Repeat("a&#10;", 20_000)): false,
		saying(strings.Repeat("a", 1<<20)): true, saying(strings.Repeat("a", 1<<20+1)): false,
	} {
		if _, err := ParseTree([]byte("<hierarchy>" + views + "</hierarchy>")); within != (err == nil) {
			t.Errorf("%d bytes of %.50s: %v", len(views), views, err)
		}
	}
}
