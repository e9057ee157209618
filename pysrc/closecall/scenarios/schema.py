"""The JSON Schema of scenario files. Running this module prints it."""

import msgspec

from closecall.scenarios.model import Scenario


def schema_text() -> str:
    schema = msgspec.json.schema(Scenario)
    published = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Close Call scenario"}
    return msgspec.json.format(msgspec.json.encode(published | schema)).decode()


if __name__ == "__main__":
    print(schema_text())
