import { useState } from 'react';
import { createRoot } from 'react-dom/client';

/** Shows a form, which is given its values and a function that makes the setter of one. */
export function mount(Form, initial) {
  function App() {
    const [values, setValues] = useState(initial);
    window.state = () => values;
    return <Form values={values} set={(name) => (value) => setValues((old) => ({ ...old, [name]: value }))} />;
  }
  createRoot(document.querySelector('main')).render(<App />);
}
