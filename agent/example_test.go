package agent_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"os"
	"sync"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/perception"
	"mobagent/screen"
)

// sight says where the models are. Left empty, they are downloaded to the user's cache.
var sight = perception.Options{ModelDir: os.Getenv("MOBAGENT_MODELS")}

// A kiosk is a device of your own: here a screen with one line of text, which a tap changes.
type kiosk struct {
	executor.Device // stands in for the gestures that this example does not use
	text            string
}

func (k *kiosk) Capture(context.Context) (*screen.Frame, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 32, DPI: 72})
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rect(0, 0, 480, 800))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	(&font.Drawer{Dst: picture, Src: image.Black, Face: face, Dot: fixed.P(140, 400)}).DrawString(k.text)
	return screen.NewFrame(picture), nil
}

func (k *kiosk) Tree(context.Context) (*screen.Tree, error) { return nil, errors.ErrUnsupported }

func (k *kiosk) Tap(context.Context, image.Point, time.Duration) error {
	k.text = "Ticket 42"
	return nil
}

// This runs a flow on a device of your own. A phone comes from android.Open, and a page from browser.Start.
func Example() {
	ctx := context.Background()
	bot, err := agent.New(ctx, &kiosk{text: "Take a ticket"}, agent.Options{VisionOnly: true, Perception: sight})
	if err != nil {
		panic(err)
	}
	defer bot.Close()

	steps, err := flow.Parse("queue.flow", []byte(`tap "Take a ticket"`+"\n"+`read /Ticket (\d+)/ as number`))
	if err != nil {
		panic(err)
	}
	result, err := bot.Run(ctx, steps)
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Status, result.Steps[0].Verdict, result.Variables["number"])
	// Output: passed changed 42
}

func ExampleAgent_Find() {
	ctx := context.Background()
	bot, err := agent.New(ctx, &kiosk{text: "Take a ticket"}, agent.Options{VisionOnly: true, Perception: sight})
	if err != nil {
		panic(err)
	}
	defer bot.Close()

	_, err = bot.Find(ctx, screen.Target{By: screen.ByLabel, Value: "Take a token"}, 0)
	if missing, is := errors.AsType[*screen.NotFoundError](err); is {
		fmt.Println(missing.Hint())
	}
	// Output: Nearest labels: "Take a ticket".
}

// Agents that run side by side can share one set of models.
func ExampleOptions_looker() {
	ctx := context.Background()
	shared, err := perception.New(ctx, sight)
	if err != nil {
		panic(err)
	}
	defer shared.Close()

	var running sync.WaitGroup
	seen := make([]string, 2)
	for i, text := range []string{"Front door", "Back door"} {
		running.Go(func() {
			bot, err := agent.New(ctx, &kiosk{text: text}, agent.Options{VisionOnly: true, Looker: shared.Watch()})
			if err != nil {
				panic(err)
			}
			defer bot.Close()
			if _, shown, err := bot.Look(ctx); err == nil {
				seen[i] = shown.Elements[0].Text
			}
		})
	}
	running.Wait()
	fmt.Printf("%q\n", seen)
	// Output: ["Front door" "Back door"]
}
