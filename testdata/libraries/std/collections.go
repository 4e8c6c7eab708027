package std

import (
	"context"
	"maps"
	"net/http"
	"slices"
)

type step func(context.Context) error

func fetchStep(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock", nil)
	_, err := http.DefaultClient.Do(req)
	return err
}

func StepsOfAnIterator() {
	for run := range slices.Values([]step{fetchStep}) {
		run(context.Background()) // want notimeout/context
	}
}

func NumberedSteps() {
	for _, run := range slices.All([]step{fetchStep}) {
		run(context.Background()) // want notimeout/context
	}
}

func StepsByName() {
	for run := range maps.Values(map[string]step{"fetch": fetchStep}) {
		run(context.Background()) // want notimeout/context
	}
}

func StepsThatAreMerged() {
	steps := map[string]step{}
	maps.Copy(steps, map[string]step{"fetch": fetchStep})
	steps["fetch"](context.Background()) // want notimeout/context
}

func StepsThatAreEdited() {
	for _, run := range slices.DeleteFunc(slices.Insert([]step{}, 0, fetchStep), func(s step) bool { return s == nil }) {
		run(context.Background()) // want notimeout/context
	}
}
