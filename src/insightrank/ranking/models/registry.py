"""The models, by their names in params.yaml and in model files."""

from insightrank.errors import require
from insightrank.ranking.models import context, tar
from insightrank.ranking.models.model import Model
from insightrank.ranking.settings import ModelSettings

MODELS: dict[str, type[Model]] = {
    "context": context.ContextRanker,
    "tar": tar.Tar,
}


def model_for(settings: ModelSettings) -> Model:
    require(settings.name in MODELS, f"model.name is {settings.name!r}; use one of {', '.join(MODELS)}")
    return MODELS[settings.name](settings)
