import pickle

import downrange


def test_a_scenario_pickles() -> None:
    scenario = downrange.Scenario("mars-10km", rough=True, set={"vehicle.fuel_kg": 40})
    assert pickle.loads(pickle.dumps(scenario)) == scenario
