from dataclasses import replace

from sayso.cancel import Cancel
from sayso.llm.client import LanguageModel, user
from sayso.planning.prompt import prefix
from sayso.settings import load_settings


def test_ollama_takes_a_long_prompt_in_instalments_and_loses_none_of_it(tmp_path):
    filler = " ".join(f"Shelf {number} is empty." for number in range(20))
    asked = user(f"<text>\nThe top shelf holds lemons. {filler}\n</text>\n\nWhat does the top shelf hold?")
    # With no measured speed on record, even a fast machine starts with small instalments.
    model, shares = LanguageModel(replace(load_settings(), models_dir=tmp_path), prefix("en")), []
    answer = model.write([asked], Cancel(), max_tokens=100, on_reading=shares.append)
    assert len(shares) > 1
    assert "lemons" in answer
