"""Fits a scorer: the mean of a linear model by scikit-learn and boosted trees by LightGBM."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import lightgbm
import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from bot.summary.worth.scorers import Scorer, SentenceScorer, Traits, Tree
from bot.text import is_wide

_FEWEST_USES = 3
_FEWEST_PROJECTS = 2
"""A word that only one project uses is its jargon, or someone's name."""
_LEAST_WEIGHT = 0.005
_DIGITS = 3
_SPREAD_ADDED = 0.3
"""Traits are divided by their spread plus this, so that a rare one is not blown up."""
_TREES = 80
_BOOSTING = {
    "learning_rate": 0.12,
    "num_leaves": 6, "min_data_in_leaf": 25, "feature_fraction": 0.3, "lambda_l2": 10,
    "max_bin": 31, "use_missing": False, "num_threads": 1, "deterministic": True, "verbose": -1,
}  # fmt: skip


@dataclass(frozen=True)
class Example:
    """A labelled sentence or thread."""

    project: str
    label: int
    traits: Traits
    words: Sequence[str]
    context: Traits
    """A sentence's traits from its thread, which are scored apart from the others."""


@dataclass(frozen=True)
class Recipe:
    """How one scorer is fitted."""

    shrinkage: float
    word_scale: float
    """Words are shrunk less than traits if this is above 1."""
    share_of_trees: float


def fit_sentences(examples: Sequence[Example], recipe: Recipe) -> SentenceScorer:
    """A scorer of the log-odds that a sentence's grade is above 0."""
    good = [example.label > 0 for example in examples]
    model = LogisticRegression(C=1 / recipe.shrinkage, solver="liblinear", random_state=0)
    whole = _fit(examples, good, model, "binary", recipe)
    of_context = {name for example in examples for name in example.context}
    context = _part(replace(whole, bias=0.0, words={}), of_context)
    text = _part(whole, whole.traits.keys() - of_context)
    # The text's part alone is then a sentence's worth in an average thread.
    usual = round(float(np.mean([context.score(each.context) for each in examples])), _DIGITS)
    return SentenceScorer(replace(text, bias=text.bias + usual), replace(context, bias=-usual))


def fit_weight(examples: Sequence[Example], recipe: Recipe) -> Scorer:
    """A scorer of the label to be expected."""
    labels = [example.label for example in examples]
    return _fit(examples, labels, Ridge(alpha=recipe.shrinkage), "l2", recipe)


def _fit(
    examples: Sequence[Example], targets: Sequence[int], model: Any, objective: str, recipe: Recipe
) -> Scorer:
    vectorizer = DictVectorizer(sparse=False)
    table = vectorizer.fit_transform([each.traits | each.context for each in examples])
    names = vectorizer.feature_names_
    linear = _linear(examples, table, names, targets, model, recipe)
    if not recipe.share_of_trees:
        return linear
    settings = _BOOSTING | {"objective": objective}
    settings["interaction_constraints"] = _groups(examples, names)
    booster = lightgbm.train(settings, lightgbm.Dataset(table, np.array(targets)), _TREES)
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    return replace(linear, trees=[_tree(root, names, recipe.share_of_trees) for root in roots])


def _linear(
    examples: Sequence[Example],
    table: np.ndarray,
    names: Sequence[str],
    targets: Sequence[int],
    model: Any,
    recipe: Recipe,
) -> Scorer:
    """The linear model's share of a scorer."""
    mean, spread = table.mean(axis=0), table.std(axis=0) + _SPREAD_ADDED
    counter = CountVectorizer(analyzer=list, vocabulary=_vocabulary(examples))
    words = counter.transform([each.words for each in examples]) * recipe.word_scale
    model.fit(sparse.hstack([sparse.csr_matrix((table - mean) / spread), words], "csr"), targets)
    share = 1 - recipe.share_of_trees
    of_traits, of_words = np.split(model.coef_.ravel() * share, [len(names)])
    bias = np.ravel(model.intercept_)[0] * share - (of_traits * mean / spread).sum()
    return Scorer(
        bias=round(float(bias), _DIGITS),
        traits=_rounded(names, of_traits / spread, least=0),
        words=_rounded(counter.vocabulary, of_words * recipe.word_scale, _LEAST_WEIGHT),
        trees=[],
    )


def _vocabulary(examples: Sequence[Example]) -> list[str]:
    """The words that are common enough."""
    uses = Counter(word for each in examples for word in each.words)
    in_projects = {(word, each.project) for each in examples for word in each.words}
    projects = Counter(word for word, _ in in_projects)
    common = [word for word, count in uses.items() if count >= _FEWEST_USES]
    return sorted(word for word in common if _carries_over(word, projects[word]))


def _carries_over(word: str, projects: int) -> bool:
    """Whether a word may tell something of other projects.

    Chinese is labelled in one only. Its single characters would misjudge Japanese.
    """
    if is_wide(word[-1]):
        return " " in word
    return projects >= _FEWEST_PROJECTS


def _groups(examples: Sequence[Example], names: Sequence[str]) -> list[list[int]]:
    """The columns that a tree may combine: those of the text, or those of the context."""
    of_context = {name for example in examples for name in example.context}
    groups: dict[bool, list[int]] = {}
    for column, name in enumerate(names):
        groups.setdefault(name in of_context, []).append(column)
    return list(groups.values())


def _rounded(names: Sequence[str], weights: np.ndarray, least: float) -> dict[str, float]:
    pairs = zip(names, weights.tolist(), strict=True)
    return {name: round(weight, _DIGITS) for name, weight in pairs if abs(weight) >= least}


def _tree(node: dict[str, Any], names: Sequence[str], share: float) -> Tree:
    if "leaf_value" in node:
        return round(node["leaf_value"] * share, _DIGITS)
    low, high = (_tree(node[side], names, share) for side in ("left_child", "right_child"))
    return [names[node["split_feature"]], round(node["threshold"], _DIGITS), low, high]


def _part(scorer: Scorer, names: Collection[str]) -> Scorer:
    """The part of a scorer that weighs these traits."""
    traits = {name: weight for name, weight in scorer.traits.items() if name in names}
    trees = [tree for tree in scorer.trees if tree[0] in names]
    return replace(scorer, traits=traits, trees=trees)
