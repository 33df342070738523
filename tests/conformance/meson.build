test('conformance runner', python_program, args: files('test_run.py'))
