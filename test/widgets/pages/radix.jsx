import { ContextMenu, Dialog, DropdownMenu, Select, Slider, Switch, Tabs } from 'radix-ui';
import { mount } from './form.jsx';

const panel = { background: 'white', border: '1px solid', padding: 8 };

function Settings({ set }) {
  return (
    <Tabs.Root defaultValue="about">
      <Tabs.List>
        <Tabs.Trigger value="about">About</Tabs.Trigger>
        <Tabs.Trigger value="settings">Settings</Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content value="settings">
        <Select.Root onValueChange={set('size')}>
          <Select.Trigger aria-label="Size">
            <Select.Value placeholder="Choose" />
          </Select.Trigger>
          <Select.Portal>
            <Select.Content style={panel}>
              <Select.Viewport>
                {['Small', 'Large'].map((size) => (
                  <Select.Item key={size} value={size}>
                    <Select.ItemText>{size}</Select.ItemText>
                  </Select.Item>
                ))}
              </Select.Viewport>
            </Select.Content>
          </Select.Portal>
        </Select.Root>
        <DropdownMenu.Root>
          <DropdownMenu.Trigger>More</DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content style={panel}>
              <DropdownMenu.Sub>
                <DropdownMenu.SubTrigger>Share</DropdownMenu.SubTrigger>
                <DropdownMenu.SubContent style={panel}>
                  <DropdownMenu.Item onSelect={() => set('shared')('mail')}>By mail</DropdownMenu.Item>
                </DropdownMenu.SubContent>
              </DropdownMenu.Sub>
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
        <ContextMenu.Root>
          <ContextMenu.Trigger asChild>
            <p>A lamp</p>
          </ContextMenu.Trigger>
          <ContextMenu.Content style={panel}>
            <ContextMenu.Item onSelect={() => set('pinned')(true)}>Pin</ContextMenu.Item>
          </ContextMenu.Content>
        </ContextMenu.Root>
        <Slider.Root
          max={10}
          onValueChange={set('count')}
          style={{ position: 'relative', display: 'flex', width: 200, height: 20 }}
        >
          <Slider.Thumb aria-label="Count" style={{ display: 'block', width: 20, height: 20 }} />
        </Slider.Root>
        <Dialog.Root>
          <Dialog.Trigger>Edit</Dialog.Trigger>
          <Dialog.Portal>
            <Dialog.Overlay style={{ position: 'fixed', inset: 0 }} />
            <Dialog.Content aria-describedby={undefined} style={{ ...panel, position: 'fixed', inset: '30%' }}>
              <Dialog.Title>Delivery</Dialog.Title>
              <Switch.Root onCheckedChange={set('rush')}>Rush</Switch.Root>
            </Dialog.Content>
          </Dialog.Portal>
        </Dialog.Root>
      </Tabs.Content>
    </Tabs.Root>
  );
}

mount(Settings, {});
