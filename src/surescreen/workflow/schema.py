"""The JSON Schema of a config file, for editors: python -m surescreen.workflow.schema"""

import json
from typing import Any

from surescreen.study.config import Settings


def schema() -> dict[str, Any]:
    """A user's file is laid over the built-in ones, so it need not hold any particular key."""
    full = Settings.model_json_schema()
    for model in (full, *full["$defs"].values()):
        if "law" not in model["properties"]:
            model.pop("required", None)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **full}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
