import {
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogTitle,
  FormControlLabel,
  MenuItem,
  Rating,
  Slider,
  Stack,
  Switch,
  TextField,
  Tooltip,
} from '@mui/material';
import { mount } from './form.jsx';

function Order({ values, set }) {
  return (
    <Stack spacing={2} sx={{ width: 400 }}>
      <TextField label="Name" value={values.name} onChange={(event) => set('name')(event.target.value)} />
      <TextField select label="Size" value={values.size} onChange={(event) => set('size')(event.target.value)}>
        <MenuItem value="s">Small</MenuItem>
        <MenuItem value="l">Large</MenuItem>
      </TextField>
      <Autocomplete
        options={['Berlin', 'Bern', 'Paris']}
        onChange={(_, city) => set('city')(city)}
        renderInput={(field) => <TextField {...field} label="City" />}
      />
      <Slider aria-label="Count" max={10} value={values.count} onChange={(_, count) => set('count')(count)} />
      <p style={{ textAlign: 'right' }}>
        <span>Most</span>
      </p>
      <Rating onChange={(_, stars) => set('stars')(stars)} />
      <FormControlLabel label="Gift" control={<Checkbox onChange={(_, isOn) => set('gift')(isOn)} />} />
      <FormControlLabel label="Rush" control={<Switch onChange={(_, isOn) => set('rush')(isOn)} />} />
      <Tooltip describeChild title="Sends the order">
        <Button onClick={() => set('step')('asking')}>Order</Button>
      </Tooltip>
      <Dialog open={values.step === 'asking'}>
        <DialogTitle>Sure?</DialogTitle>
        <DialogActions>
          <Button onClick={() => set('step')('sent')}>Yes</Button>
        </DialogActions>
      </Dialog>
    </Stack>
  );
}

mount(Order, { name: '', size: 's', count: 2 });
